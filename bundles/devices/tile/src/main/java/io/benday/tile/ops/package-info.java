/** Tile ops: each adds to a program the steps that spread one operation over the tiles. */
@Export
@Version("1.0.0")
@NullMarked
package io.benday.tile.ops;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
