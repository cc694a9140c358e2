# A GitHub Actions workflow for a project that commits rocsmith's output.
#
# Copy it to .github/workflows/, and set two repository variables:
#   ROCSMITH_GIT     the address that you cloned rocsmith from
#   ROCSMITH_COMMIT  the commit of rocsmith that wrote the recipes
name: recipes

on:
  pull_request:
  push:
    branches: [main]

permissions:
  contents: read

jobs:
  recipes:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v6
        with:
          fetch-depth: 0 # the diff needs the commit where the branch began
          persist-credentials: false

      - id: cache
        uses: actions/cache@v5
        with:
          path: ~/.cargo/bin/rocsmith
          key: rocsmith-ubuntu-24.04-${{ vars.ROCSMITH_COMMIT }}

      - name: Install rocsmith
        if: steps.cache.outputs.cache-hit != 'true'
        env:
          ROCSMITH_GIT: ${{ vars.ROCSMITH_GIT }}
          ROCSMITH_COMMIT: ${{ vars.ROCSMITH_COMMIT }}
        run: |
          rustup toolchain install stable --profile minimal
          cargo +stable install --locked --git "${ROCSMITH_GIT:?}" --rev "${ROCSMITH_COMMIT:?}" rocsmith

      - name: Check that the committed recipes are current
        run: rocsmith generate --check

      - name: Check the flag policy
        if: ${{ !cancelled() }}
        run: rocsmith policy check

      - name: Summarise what the pull request changes
        if: ${{ !cancelled() && github.event_name == 'pull_request' }}
        env:
          RANGE: ${{ github.event.pull_request.base.sha }}...${{ github.event.pull_request.head.sha }}
        # `hardening` also fails on a changed hook or template.
        run: rocsmith diff --git "$RANGE" --format markdown --fail-on hardening,waivers,dropped-targets,hashes >>"$GITHUB_STEP_SUMMARY"

      - name: Check the recipes against upstream's source
        if: ${{ !cancelled() }}
        run: |
          rocsmith fetch
          rocsmith verify
