/** The OpenRewrite recipe {@code io.heddle.MigrateToHeddle}. */
@NullMarked
package io.heddle.recipe;

import org.jspecify.annotations.NullMarked;
