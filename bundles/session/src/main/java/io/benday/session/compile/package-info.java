/** Takes a source graph through the phases, to a plan. */
@NullMarked
package io.benday.session.compile;

import org.jspecify.annotations.NullMarked;
