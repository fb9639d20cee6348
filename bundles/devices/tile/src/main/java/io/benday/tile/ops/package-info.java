/**
 * Tile ops: each adds to a program the steps that spread one operation over the tiles.
 *
 * <p>Start at {@link ElementwiseOps}, {@link MatMuls}, {@link Convolutions}, {@link Reductions},
 * {@link Pooling}, {@link Slicing} or {@link Noise}. An op takes the graph, its operands, which
 * must have tile mappings, the program to add to, and a name for reports. It computes nothing until
 * an engine runs that program. Its result is mapped already, and is a new tensor unless the op
 * works in place.
 *
 * <p>Later releases may add constants to the enums here, and components to {@link ProductPlan}.
 */
@Export
@Version("1.0.0")
@NullMarked
package io.benday.tile.ops;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
