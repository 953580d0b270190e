#!/bin/sh
# Installs the programs that the tests drive, where that is possible, or says how to.
missing=""
command -v initdb >/dev/null || ls /usr/lib/postgresql/*/bin/initdb >/dev/null 2>&1 || missing="$missing postgresql"
browser="${FRIDAY_CHROMIUM:-}"
for name in chromium-headless-shell chromium chromium-browser google-chrome; do
    browser="${browser:-$(command -v $name)}"
done
[ -n "$browser" ] || missing="$missing chromium-headless-shell fonts-dejavu-core"
command -v nginx >/dev/null || [ -x /usr/sbin/nginx ] || missing="$missing nginx-light"
command -v caddy >/dev/null || missing="$missing caddy"
command -v pgbouncer >/dev/null || [ -x /usr/sbin/pgbouncer ] || missing="$missing pgbouncer"
command -v firefox-esr >/dev/null || command -v firefox >/dev/null || missing="$missing firefox-esr"
command -v WebKitWebDriver >/dev/null || missing="$missing webkit2gtk-driver"
command -v Xvfb >/dev/null || missing="$missing xvfb"
[ -z "$missing" ] && exit 0

if [ "$(id -u)" = 0 ] && command -v apt-get >/dev/null; then
    echo "Installing:$missing"
    # shellcheck disable=SC2086
    apt-get update -qq && DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends $missing >/dev/null \
        && exit 0
fi
echo "Some tests will be skipped. To run them all: sudo apt-get install$missing"
