/** Copies values to the IPUs that read them. */
@NullMarked
package io.benday.transforms.ipucopies;

import org.jspecify.annotations.NullMarked;
