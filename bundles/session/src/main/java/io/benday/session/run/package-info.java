/** What a session does for each run: input checks, the plan cache and cancellation. */
@NullMarked
package io.benday.session.run;

import org.jspecify.annotations.NullMarked;
