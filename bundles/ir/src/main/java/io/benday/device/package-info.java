/**
 * How a device takes a compiled graph and runs it.
 *
 * <p>To add a device, start at {@link Device}. It opens a {@link Backend} for each session, which
 * lowers each compiled graph to a {@link Plan}. A plan runs with a {@link RunContext}, which lends
 * it the session's {@link State}, and an evaluator for the nodes that it has no kernel for.
 *
 * <p>The records, such as {@link MemorySample}, {@link Simulation} and {@link Cost}, are what a
 * device reports. Later releases may add components to them, so read them by their accessors and
 * not by record patterns.
 */
@Export
@Version("1.0.0")
@NullMarked
package io.benday.device;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
