/** Logging, and calls into extensions. No part of the API. */
@Export(attribute = "x-internal:=true")
@Version("0.1.0")
@NullMarked
package io.benday.internal.plugin;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
