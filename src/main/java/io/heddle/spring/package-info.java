/**
 * Heddle in Spring Framework 6.2 and 7, and in Spring Boot 3.5 and 4.
 *
 * <p>In plain Spring, declare a {@link io.heddle.spring.HeddleTaskExecutor} or a {@link
 * io.heddle.spring.HeddleTaskScheduler}. In Spring Boot, set {@code heddle.enabled}, {@code heddle.tomcat.enabled} or
 * {@code heddle.tomcat.self-sizing}. Spring is an optional dependency, which nothing
 * outside this package needs.
 */
@NullMarked
package io.heddle.spring;

import org.jspecify.annotations.NullMarked;
