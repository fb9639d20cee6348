/** Hot loading for an application on the plain class path. */
@Version("1.0.0")
@NullMarked
package io.benday.embedded;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.versioning.Version;
