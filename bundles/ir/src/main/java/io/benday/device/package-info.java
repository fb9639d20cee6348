/** How a device takes a compiled graph and runs it. */
@Export
@Version("1.0.0")
@NullMarked
package io.benday.device;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
