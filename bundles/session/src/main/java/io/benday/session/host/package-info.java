/** Where extensions come from, and how they leave while sessions run. */
@NullMarked
package io.benday.session.host;

import org.jspecify.annotations.NullMarked;
