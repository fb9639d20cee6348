/** Checks that what was written against an earlier commit's API still works with this one's. */
@NullMarked
package io.benday.compatibility;

import org.jspecify.annotations.NullMarked;
