/** A Gather of evenly rising constant indices becomes a Slice. */
@NullMarked
package io.benday.patterns.gathertoslice;

import org.jspecify.annotations.NullMarked;
