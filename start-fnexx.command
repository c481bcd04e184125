#!/bin/sh
# Double-click this on macOS to open fnexx. Given arguments, it runs them as a command of fnexx.
here=$(CDPATH='' cd -- "$(dirname -- "$0")" && pwd)

fail() {
  printf '\nPress Return to close. / Return キーで閉じます。' >&2
  read -r _
  exit 1
}

is_new_enough() {
  # Without the developer tools, Apple's python3 only offers to install them.
  if [ "$1" = /usr/bin/python3 ] && [ "$(uname)" = Darwin ]; then
    xcode-select -p >/dev/null 2>&1 || return 1
  fi
  "$1" -c 'import sys; sys.exit(sys.hexversion < 0x30b0000)' </dev/null >/dev/null 2>&1
}

if [ ! -f "$here/scripts/run.py" ]; then
  echo "This file works only inside fnexx's folder. For the Desktop, make an alias of it." >&2
  echo "このファイルは fnexx のフォルダーの中でだけ動きます。デスクトップにはエイリアスを置いてください。" >&2
  fail
fi

# Neither python.org's installer nor Homebrew is sure to have put its Python on the PATH.
for python in "$(command -v python3)" "$(command -v python)" \
  /Library/Frameworks/Python.framework/Versions/3.*/bin/python3 \
  /opt/homebrew/bin/python3 /usr/local/bin/python3; do
  is_new_enough "$python" || continue
  [ $# = 0 ] || exec "$python" "$here/scripts/run.py" "$@"
  cd "$here" && FNEXX_LAUNCHER=$(basename -- "$0") "$python" scripts/run.py app || fail
  exit 0
done

cat >&2 <<'WORDS'
fnexx needs Python 3.11 or later, and none was found.
Install it from this page, then double-click this file again.

fnexx には Python 3.11 以降が必要ですが、見つかりませんでした。
次のページからインストールして、このファイルをもう一度ダブルクリックしてください。

    https://www.python.org/downloads/
WORDS
fail
