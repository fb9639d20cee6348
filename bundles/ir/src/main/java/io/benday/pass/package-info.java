/**
 * The two kinds of compiler pass: local patterns and whole-graph transforms.
 *
 * <ul>
 *   <li>To rewrite a few neighbouring nodes, implement {@link Pattern}. Its {@link Matcher} says
 *       what to look for, and it answers each {@link Match} through a {@link Patch}.
 *   <li>For anything else, implement {@link Transform}. It names its {@link Phase}s, and edits the
 *       graph of a {@link Compilation}.
 *   <li>To choose which patterns a session applies, use {@link Patterns}.
 * </ul>
 */
@Export
@Version("1.0.0")
@NullMarked
package io.benday.pass;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
