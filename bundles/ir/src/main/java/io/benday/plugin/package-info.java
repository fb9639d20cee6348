/** What all plug-ins share: the service type, the registry's snapshot, options and the log. */
@Export
@Version("1.0.0")
@NullMarked
package io.benday.plugin;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
