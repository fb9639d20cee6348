/** Hot loading for an application on the plain class path. */
@NullMarked
package io.benday.embedded;

import org.jspecify.annotations.NullMarked;
