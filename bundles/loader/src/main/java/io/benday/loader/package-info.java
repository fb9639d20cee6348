/**
 * Hot loading: installing, updating and removing plug-ins while sessions run. Start at {@link
 * Plugins}. On a plain class path, {@code io.benday.embedded.PluginHost} gives one; under OSGi, it
 * is a service.
 */
@Export
@Version("1.0.0")
@NullMarked
package io.benday.loader;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
