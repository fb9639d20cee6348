/**
 * What a fast kernel for the {@code cpu} device is written against.
 *
 * <p>Start at {@link CpuKernel}. Once for each node of a plan, it takes a {@link Setup} and
 * prepares a {@link Routine}. At each run, that takes a {@link Frame}, whose {@link Span}s say
 * where in the device's float arrays the operands lie.
 */
@Export
@Version("1.0.0")
@NullMarked
package io.benday.cpu;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
