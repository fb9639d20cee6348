/** Hot loading on an OSGi framework. */
@NullMarked
package io.benday.loader.osgi;

import org.jspecify.annotations.NullMarked;
