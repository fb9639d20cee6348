/** Removes ops whose attributes or shapes leave them nothing to do. */
@NullMarked
package io.benday.patterns.optoidentity;

import org.jspecify.annotations.NullMarked;
