/** Checks for ops, passes and devices. They use the extensions on the test class path. */
@Export
@Version("1.0.0")
@NullMarked
package io.benday.testkit;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
