/** Bounds on what a file may ask for. */
@Export
@Version("1.0.0")
@NullMarked
package io.benday.io;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
