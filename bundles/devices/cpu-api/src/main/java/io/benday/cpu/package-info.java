/** What a fast kernel for the {@code cpu} device is written against. */
@Export
@Version("1.0.0")
@NullMarked
package io.benday.cpu;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
