//! Rebuilds the binary when a file that it embeds is added or changed.

fn main() {
    println!("cargo::rerun-if-changed=profiles");
    println!("cargo::rerun-if-changed=templates");
}
