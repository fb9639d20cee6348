/** Makes two transposes in a row one. */
@NullMarked
package io.benday.patterns.mergetransposes;

import org.jspecify.annotations.NullMarked;
