/**
 * Checks for ops, passes and devices. They use the extensions on the test class path, and need no
 * session and no OSGi. Start at the check for what you wrote:
 *
 * <ul>
 *   <li>An op: {@link OpCheck}.
 *   <li>A pattern: {@link PatternCheck}.
 *   <li>A transform: {@link TransformCheck}.
 *   <li>A device, or a kernel for one: {@link DeviceCheck}.
 * </ul>
 *
 * <p>A check that fails throws an {@link AssertionError}, so any test framework serves. Graphs and
 * types are written as {@link io.benday.ir.GraphText} reads them. Random inputs are seeded, and the
 * same in every run.
 */
@Export
@Version("1.0.0")
@NullMarked
package io.benday.testkit;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
