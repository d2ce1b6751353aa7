# Runs the action on the example recipes, as a robot's repository would.
name: action
on: pull_request
permissions:
  contents: read
jobs:
  examples:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      # The examples' models are not committed, so they are built first.
      - run: cargo run --locked --release
      - uses: ./
        with:
          recipes: recipes
