/** The two kinds of compiler pass: local patterns and whole-graph transforms. */
@Export
@Version("1.0.0")
@NullMarked
package io.benday.pass;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
