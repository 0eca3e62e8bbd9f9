package io.heddle.testing;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledForJreRange;

/**
 * Marks a test that shows a fault in the JDK's pool, and so proves that the scenario it shares with Heddle's test
 * reaches the fault. It runs only on releases known to have the fault, since a later one may fix it.
 */
@Target(ElementType.METHOD)
@Retention(RetentionPolicy.RUNTIME)
@Test
@EnabledForJreRange(maxVersion = 25)
public @interface ShowsJdkFault {}
