"""A seccomp filter against the ways to hold memory that no limit sees. It works with any version of bubblewrap.

In a user namespace of its own, a submission could mount a file system without a size. Anonymous files and
System V objects live outside every process and folder. The numbers are those of the kernel's `unistd.h`.
"""

import errno
import platform
import struct

_CALLS = ("clone", "unshare", "clone3", "memfd_create", "memfd_secret", "shmget", "msgget", "semget")
_MACHINES = {  # AUDIT_ARCH, and the number of each call
    "x86_64": (0xC000003E, (56, 272, 435, 319, 447, 29, 68, 64)),
    "aarch64": (0xC00000B7, (220, 97, 435, 279, 447, 194, 186, 190)),
}
_LOAD, _IF_EQUAL, _IF_AT_LEAST, _IF_HAS, _RETURN = 0x20, 0x15, 0x35, 0x45, 0x06
_NUMBER, _ARCH, _FIRST_ARGUMENT = 0, 4, 16  # places in struct seccomp_data
_ALLOW, _FAIL = 0x7FFF0000, 0x00050000
_CLONE_NEWUSER, _X32 = 0x10000000, 0x40000000


def program() -> bytes:
    """The filter in classic BPF, or nothing on a machine whose numbers are not listed."""
    if platform.machine() not in _MACHINES:
        return b""
    arch, numbers = _MACHINES[platform.machine()]
    # Each instruction is its code, how many to skip if its test holds and if not, and its value.
    # "No such call" makes the C library fall back from clone3, whose flags a filter cannot read, to clone.
    missing, forbidden = (_RETURN, 0, 0, _FAIL | errno.ENOSYS), (_RETURN, 0, 0, _FAIL | errno.EPERM)
    allowed = (_RETURN, 0, 0, _ALLOW)
    steps = [(_LOAD, 0, 0, _ARCH), (_IF_EQUAL, 1, 0, arch), missing]
    steps += [(_LOAD, 0, 0, _NUMBER), (_IF_AT_LEAST, 0, 1, _X32), missing]
    for call, number in zip(_CALLS, numbers, strict=True):
        if call in ("clone", "unshare"):
            steps += [(_IF_EQUAL, 0, 4, number), (_LOAD, 0, 0, _FIRST_ARGUMENT), (_IF_HAS, 0, 1, _CLONE_NEWUSER)]
            steps += [forbidden, allowed]
        else:
            steps += [(_IF_EQUAL, 0, 1, number), missing]
    return b"".join(struct.pack("=HBBI", *step) for step in [*steps, allowed])
