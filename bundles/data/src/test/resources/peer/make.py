"""Writes the files in this folder with NumPy and safetensors, so that tests have a second opinion."""
import zipfile

import numpy as np
from safetensors.numpy import save_file

grid = np.array([[0, 1, 2], [3, 4, 5]])
NAMES = "float16 float32 float64 int8 int16 int32 int64 uint8 uint16 uint32 uint64 bool".split()
typed = {name: grid.astype(name) for name in NAMES}

np.savez_compressed("types.npz", **typed)
save_file(typed, "types.safetensors", {"format": "np"})
np.savez(
    "layouts.npz",
    fortran=np.asfortranarray(np.arange(12, dtype="i2").reshape(2, 2, 3)),
    big=np.array([1.5, -2], ">f8"),
    scalar=np.float32(7),
    empty=np.zeros((0, 3), "f"),
    text=np.array(["é😀", "", "abc"]),
    bytes=np.array([b"ab", b"c"]),
)
for version in (1, 2, 3):
    with open(f"version{version}.npy", "wb") as file:
        np.lib.format.write_array(file, typed["float32"], (version, 0))
np.save("pickled.npy", np.array([None]))
np.save("structured.npy", np.zeros(1, "i4,f4"))
np.save("complex.npy", np.array([1j]))

# A limit of 0 makes Python write every size and offset as it would those beyond 4 GB.
zipfile.ZIP64_LIMIT = 0
np.savez("zip64.npz", **typed)
