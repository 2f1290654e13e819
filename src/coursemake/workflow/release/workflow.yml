# Gates the course on every push and pull request, and publishes its site after a pass.
# Once, in the repository's Settings, set Pages > Source to "GitHub Actions".
name: Course

on:
  push:
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

env:
  # What pip installs Coursemake from: a git URL, or a path from the course's folder.
  COURSEMAKE_SOURCE: <source>
  # The course's folder in the repository.
  COURSE: <course>

jobs:
  gate:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - name: Install the sandbox
        # Ubuntu denies bubblewrap its namespaces unless a profile grants them.
        run: |
          sudo apt-get update -qq
          sudo apt-get install -y -qq bubblewrap
          printf '%s\n' 'abi <abi/4.0>,' 'include <tunables/global>' \
            'profile bwrap /usr/bin/bwrap flags=(unconfined) {' '  userns,' '}' |
            sudo tee /etc/apparmor.d/bwrap
          sudo apparmor_parser -r /etc/apparmor.d/bwrap
      - name: Install Coursemake
        working-directory: ${{ env.COURSE }}
        run: python -m pip install "${COURSEMAKE_SOURCE:?set the repository variable of this name}"
      - name: Gate the course
        working-directory: ${{ env.COURSE }}
        run: coursemake release
      - name: Keep the report
        if: ${{ !cancelled() }}
        uses: actions/upload-artifact@v7
        with:
          name: release-report
          path: ${{ env.COURSE }}/build/release
      - name: Keep the site
        uses: actions/upload-pages-artifact@v5
        with:
          path: ${{ env.COURSE }}/build/site

  publish:
    needs: gate
    if: >-
      github.event_name != 'pull_request' &&
      github.ref == format('refs/heads/{0}', github.event.repository.default_branch)
    runs-on: ubuntu-24.04
    permissions:
      pages: write
      id-token: write
    concurrency: pages
    environment:
      name: github-pages
      url: ${{ steps.pages.outputs.page_url }}
    steps:
      - id: pages
        uses: actions/deploy-pages@v5
