#!/bin/sh
# Starts Tischrunde on Linux and macOS. docs/developers/platforms.md says how.

installer=https://astral.sh/uv/install.sh
here=$(CDPATH='' cd -- "$(dirname -- "$(readlink -f -- "$0" 2>/dev/null || printf %s "$0")")" && pwd)
store=${XDG_DATA_HOME:-$HOME/.local/share}/tischrunde-starter

has() {
  command -v "$1" >/dev/null 2>&1
}

# German, then English. Standard output is left to the program.
say() {
  printf '\n%s\n%s\n' "$1" "$2" >&2
}

fail() {
  say "$1" "$2"
  if [ -t 0 ]; then
    say "Die Eingabetaste schließt das Fenster." "Enter closes the window."
    read -r _
  elif [ -n "$windowless" ] && has notify-send; then
    notify-send Tischrunde "$1 / $2"
  fi
  exit "${3:-1}"
}

# A file manager on Linux gives a script no window. This returns only if there is none to be had.
move_to_a_terminal() {
  for terminal in xdg-terminal-exec 'ptyxis --' 'gnome-terminal --' 'konsole -e' \
    'xfce4-terminal -x' 'mate-terminal -x' 'kgx --' 'xterm -e' 'x-terminal-emulator -e'; do
    has "${terminal% *}" && exec $terminal /bin/sh "$here/Tischrunde.sh"
  done
}

# A double click may come with a PATH that lacks the folders into which uv's installer puts it.
find_uv() {
  for uv in "$(command -v uv)" "$store/uv/uv" "${XDG_BIN_HOME:-$HOME/.local/bin}/uv" \
    "$HOME/.local/bin/uv" "$HOME/.cargo/bin/uv"; do
    [ -x "$uv" ] && return
  done
  return 1
}

install_uv() {
  say "Tischrunde braucht das freie Programm uv, das Python und die Bibliotheken holt." \
    "Tischrunde needs the free program uv, which fetches Python and the libraries."
  say "  Von / from:  $installer" "  Nach / to:   $store/uv"
  printf '\n%s ' "uv installieren? / Install uv? (j/y/N)" >&2
  read -r answer || fail "Starte Tischrunde.sh in einem Terminal, damit es Dich nach uv fragen kann." \
    "Start Tischrunde.sh in a terminal, so that it can ask you about uv."
  case $answer in
    [jJyY] | [jJ][aA] | [yY][eE][sS]) ;;
    *) fail "Nichts wurde installiert." "Nothing was installed." ;;
  esac
  if has curl; then
    script=$(curl --fail --silent --show-error --location --connect-timeout 20 "$installer")
  elif has wget; then
    script=$(wget --quiet --tries=1 --timeout=20 --output-document=- "$installer")
  else
    fail "Zum Herunterladen fehlt curl oder wget. Installiere eines davon." \
      "The download needs curl or wget. Install one of them."
  fi || fail_to_fetch
  # An unmanaged installation changes no profile and no PATH.
  printf '%s\n' "$script" | UV_UNMANAGED_INSTALL=$store/uv sh >&2 && find_uv || fail_to_fetch
}

fail_to_fetch() {
  fail "Das Herunterladen ging nicht. Der erste Start braucht Internet: Verbinde Dich und starte noch einmal. Liegt es nicht daran, steht der Grund oben." \
    "The download failed. The first start needs the internet: connect and start again. If that is not it, the reason is above."
}

sync_libraries() {
  # Asking a Mac's own python3 for its version would offer to install the developer tools.
  [ "$(uname)" = Darwin ] && set -- --python-preference only-managed "$@"
  VIRTUAL_ENV='' UV_PROJECT_ENVIRONMENT=$libraries "$uv" sync --project "$here" \
    --frozen --no-dev --no-build --no-install-project "$@"
}

main() {
  windowless=
  if [ $# = 0 ] && [ ! -t 0 ] && [ ! -t 1 ] && [ ! -t 2 ] && [ -n "$DISPLAY$WAYLAND_DISPLAY" ]; then
    move_to_a_terminal
    windowless=yes
  fi
  if [ ! -f "$here/uv.lock" ] || [ ! -d "$here/src/tischrunde" ]; then
    fail "Entpacke zuerst die ganze ZIP-Datei, und starte Tischrunde im entpackten Ordner." \
      "Unpack the whole ZIP file first, and start Tischrunde in the unpacked folder."
  fi
  [ $# = 0 ] && say "Tischrunde startet. Lass dieses Fenster offen." \
    "Tischrunde is starting. Leave this window open."
  find_uv || install_uv

  libraries=$store/libraries-$(cksum <"$here/uv.lock" | cut -d ' ' -f 1)
  if ! sync_libraries --offline 2>/dev/null; then
    say "Python und die Bibliotheken werden geholt. Das ist nur einmal nötig und dauert ein paar Minuten." \
      "Fetching Python and the libraries. This is needed only once and takes a few minutes."
    sync_libraries || fail_to_fetch
  fi

  # Ctrl-C is for the program, and the window must not close while that still saves.
  trap : INT
  "$libraries/bin/python" -I "$here/src/start.py" "$@"
  status=$?
  trap - INT
  case $status in
    0 | 130) exit $status ;;
    *) fail "Tischrunde hat mit einem Fehler aufgehört. Der Grund steht darüber." \
      "Tischrunde stopped with an error. The reason is above." $status ;;
  esac
}

main "$@"
