/** The typed errors that Benday throws. Their messages are written for users. */
@Export
@Version("1.0.0")
@NullMarked
package io.benday.error;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
