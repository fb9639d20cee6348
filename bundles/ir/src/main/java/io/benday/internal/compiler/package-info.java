/** The conventions and analyses that Benday's own passes and devices share. No part of the API. */
@Export(attribute = "x-internal:=true")
@Version("0.1.0")
@NullMarked
package io.benday.internal.compiler;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
