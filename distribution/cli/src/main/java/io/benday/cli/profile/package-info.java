/** {@code benday bench} and {@code profile}, which say how long a call takes, and where. */
@NullMarked
package io.benday.cli.profile;

import org.jspecify.annotations.NullMarked;
