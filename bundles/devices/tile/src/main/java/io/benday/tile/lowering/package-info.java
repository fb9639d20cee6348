/** What gives an op a tile form on the {@code ipu-sim} device. */
@Export
@Version("1.0.0")
@NullMarked
package io.benday.tile.lowering;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
