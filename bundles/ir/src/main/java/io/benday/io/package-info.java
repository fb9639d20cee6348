/**
 * Bounds on what a file may ask for. If a sound file is refused for its size or depth, the error
 * names the {@link Limit} to raise.
 */
@Export
@Version("1.0.0")
@NullMarked
package io.benday.io;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
