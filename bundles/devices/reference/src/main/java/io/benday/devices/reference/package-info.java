/** The device that other devices are checked against. */
@NullMarked
package io.benday.devices.reference;

import org.jspecify.annotations.NullMarked;
