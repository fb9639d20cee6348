/** The graph as plain data. Nothing here knows what an op means, or holds a plug-in object. */
@Export
@Version("1.0.0")
@NullMarked
package io.benday.ir;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
