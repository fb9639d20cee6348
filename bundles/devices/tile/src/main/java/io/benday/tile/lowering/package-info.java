/**
 * What gives an op a tile form on the {@code ipu-sim} device.
 *
 * <p>Start at {@link TileKernel}. For each node, it takes a {@link Growth}, and adds steps to its
 * program: tile ops, or compute sets of its own vertices. Without one, the op is decomposed or runs
 * on the host.
 */
@Export
@Version("1.0.0")
@NullMarked
package io.benday.tile.lowering;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
