"""The lines of a unified diff that say which file it is for."""

import codecs
import re
from dataclasses import dataclass, field

from coursemake.coding.patches.edits import Edit, Hunk, PatchError, shown

NULL = "/dev/null"
QUOTED = r'"(?:[^"\\]|\\[abfnrtv"\\]|\\[0-3][0-7]{2})*+"'
STAMP = re.compile(r" (\d{4}-\d\d-\d\d[ T]\d\d:\d\d.*|\w{3} \w{3} +\d+ \d\d:\d\d.*|\([\w ]+\))$")
SIDES = ("", "a", "b", "old", "new", "before", "after", "original", "modified", "updated", "fixed")
BACKUPS = (".orig", ".old", ".bak", "~")


@dataclass
class Section:
    """One file's part of a diff, with the paths as they were written."""

    old: str = ""
    new: str = ""
    git: bool = False
    paired: bool = False
    """It has had its `---` and `+++` lines."""
    said: dict[str, str] = field(default_factory=dict)
    """Git's extended headers."""
    hunks: list[Hunk] = field(default_factory=list)

    def note(self, line: str) -> None:
        """Take in a line from outside the hunks."""
        where = self.new.removeprefix("b/") or "The patch"
        if re.match(r"GIT binary patch|Binary files .* differ", line):
            raise PatchError(f"{where}: binary patches are not applied. Only text can be changed.")
        if re.match(
            r"(old|new) mode \d|new file mode (?!100644)\d|(deleted file mode|index \S+) 1[26]0000",
            line,
        ):
            raise PatchError(
                f"{where}: `{shown(line)}` is not applied. "
                "A patch can't set a file's mode, or touch a symbolic link or a submodule."
            )
        header = re.match(r"((?:rename|copy) (?:from|to)|(?:new|deleted) file mode) (.+)", line)
        if header and self.git and not self.hunks:
            self.said[header[1]] = unquoted(header[2].strip())

    def edit(self) -> Edit:
        old, new = self.old, self.new
        if old.startswith("a/") and (new.startswith("b/") or new == NULL):
            old, new = old[2:], new.removeprefix("b/")
        elif new.startswith("b/") and old in (NULL, new[2:], ""):
            new = new[2:]
        elif old.startswith("a/") and new == old[2:]:
            old = new
        for verb in ("rename", "copy"):
            source, target = self.said.get(f"{verb} from"), self.said.get(f"{verb} to")
            if source and target:
                if self.paired and (old, new) != (source, target):
                    raise PatchError(f"{source}: the `{verb}` lines and `---`/`+++` disagree.")
                return Edit(source, "update", self.hunks, target, copies=verb == "copy")
        if old == NULL or "new file mode" in self.said:
            return Edit(new, "create", self.hunks)
        if new == NULL or "deleted file mode" in self.said:
            return Edit(old, "delete", self.hunks)
        if not self.hunks:
            raise PatchError(f"{new}: the diff has a header but no hunk. Start one with `@@`.")
        if old in SIDES and new in SIDES:
            old = new = ""
        elif not old or old.removeprefix("./") in [new.removeprefix("./") + x for x in BACKUPS]:
            old = new
        return Edit(old, "update", self.hunks, "" if new == old else new)


def git_section(line: str) -> Section:
    """The section that a `diff --git` line starts."""
    names = line.removeprefix("diff --git ").strip()
    if pair := re.fullmatch(rf"({QUOTED}|\S++) ({QUOTED}|\S++)", names):
        return Section(unquoted(pair[1]), unquoted(pair[2]), git=True)
    # With spaces in it, the path is given twice, or else `rename` lines follow.
    old, new = names[: len(names) // 2], names[len(names) // 2 + 1 :]
    if f"{old} {new}" != names or old.removeprefix("a/") != new.removeprefix("b/"):
        old, *rest = re.split(r" (?=b/)", names, maxsplit=1)
        new = rest[0] if rest else old
    return Section(old, new, git=True)


def header_path(line: str) -> str:
    """The path of a `---` or `+++` line, without its timestamp."""
    text = line[4:].strip()
    if quoted := re.match(QUOTED, text):
        return unquoted(quoted[0])
    return STAMP.sub("", text[:2000].partition("\t")[0].rstrip()).rstrip()


def names_a_file(old: str, new: str) -> bool:
    """Whether `---` and `+++` lines look like a header, and not like changed text."""
    a, b = header_path(old), header_path(new)
    return NULL in (a, b) or (a[:2], b[:2]) == ("a/", "b/") or (a == b and "." in a)


def unquoted(text: str) -> str:
    """A path without Git's quotes and escapes."""
    if not re.fullmatch(QUOTED, text):
        return text
    data = codecs.decode(text[1:-1].encode(errors="surrogateescape"), "unicode_escape")
    return data.encode("latin-1").decode(errors="surrogateescape")
