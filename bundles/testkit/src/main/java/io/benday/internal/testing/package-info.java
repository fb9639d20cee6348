/** What the tests of several of Benday's own bundles share. No part of the API. */
@NullMarked
package io.benday.internal.testing;

import org.jspecify.annotations.NullMarked;
