package io.heddle.spring;

import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.autoconfigure.task.TaskExecutionAutoConfiguration;
import org.springframework.context.annotation.Conditional;
import org.springframework.context.annotation.Import;

/** The part of {@link HeddlePoolsAutoConfiguration} that has to come before Boot's executor. */
@AutoConfiguration(before = TaskExecutionAutoConfiguration.class)
@Conditional(EnabledCondition.Pools.class)
@Import(OwnPoolBeans.class)
final class OwnPoolBeansAutoConfiguration {}
