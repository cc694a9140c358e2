//! Git repositories, read without a checkout.
