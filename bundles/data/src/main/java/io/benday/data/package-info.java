/**
 * Reads and writes files of tensors, and gives training data in batches.
 *
 * <ul>
 *   <li>{@link Dataset} shuffles, splits and batches rows for a training session.
 *   <li>{@link TensorFiles} reads and writes NumPy, safetensors, CSV and IDX files.
 *   <li>{@link Table} picks the columns of a CSV file by name.
 *   <li>{@link Checkpoint} and {@link CheckpointFolder} store a training run, so that it can go on
 *       later.
 * </ul>
 *
 * <p>Files may be larger than the heap. One that is missing or damaged gives an {@link
 * io.benday.error.InvalidInputException} that names it. A write replaces a file wholly or not at
 * all.
 */
@Export
@Version("1.0.0")
@NullMarked
package io.benday.data;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
