package io.heddle.spring;

import org.junit.jupiter.api.AfterEach;
import org.springframework.context.support.GenericApplicationContext;

/** A plain Spring context with one bean. */
abstract class ContextFixture {
    final GenericApplicationContext context = new GenericApplicationContext();
    final Gate gate = new Gate();

    final <T> T start(T bean) {
        context.registerBean("pool", Object.class, () -> bean);
        context.refresh();
        return bean;
    }

    @AfterEach
    final void closeContext() {
        gate.open();
        context.close();
    }
}
