import { isAmong } from '../../names.ts';

const READ_ONLY = `ack ag alias arch b2sum base32 basename bat bc bg cal cat cksum clear cmp column comm compgen cut date
  df diff diff3 dig dir dirname dirs disown du echo egrep envsubst exa expand expr eza factor fg fgrep file fmt fold free
  getconf getent getopts grep groups hash head help hexdump history host hostname id jobs join jq kill less locale ls
  lscpu lsof man md5 md5sum more netstat nl nproc numfmt od paste pgrep ping pr printenv printf ps pwd readlink realpath
  rev rg rmdir seq sha1sum sha256sum sha512sum shasum shellcheck sleep ss stat strings sum sw_vers sync tac tail tokei
  tput tr true tsort tty type ulimit umask unalias uname unexpand uptime wait wc whereis which who whoami yes zcat zgrep
  zipinfo chown chgrp cloc`;

/** Whether a program changes no file's content, existence or executable bit, whatever its arguments. */
export function isReadOnly(name: string): boolean {
  return isAmong(READ_ONLY, name);
}
