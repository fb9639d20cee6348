/**
 * Hot loading for an application on the plain class path. Start at {@link PluginHost}, which runs
 * an OSGi framework out of sight. An application that never swaps plug-ins needs none of this, and
 * can put their jars on its class path.
 */
@Version("1.0.0")
@NullMarked
package io.benday.embedded;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.versioning.Version;
