package io.heddle.jmh;

import com.zaxxer.hikari.HikariDataSource;
import java.io.IOException;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.concurrent.ThreadLocalRandom;

/** A table of orders in a {@link Postgres} of its own, behind HikariCP with its default of ten connections. */
final class OrdersDatabase implements AutoCloseable {
    private static final int CUSTOMERS = 1_000;
    private static final int ORDERS_EACH = 50;

    private final Postgres server = Postgres.start();
    private final HikariDataSource connections = new HikariDataSource();

    OrdersDatabase() throws IOException, InterruptedException, SQLException {
        connections.setJdbcUrl(server.url());
        connections.setUsername(Postgres.USER);
        connections.setPassword(server.password());
        try (Connection connection = connections.getConnection();
                Statement statement = connection.createStatement()) {
            statement.execute("create table orders as select id, id % " + CUSTOMERS + " as customer, id % 97 as amount"
                    + " from generate_series(1, " + CUSTOMERS * ORDERS_EACH + ") as id");
            statement.execute("create index on orders (customer)");
            statement.execute("vacuum analyze orders");
        }
    }

    /** Adds up the 50 orders of a random customer, which an index finds. */
    void query() {
        try (Connection connection = connections.getConnection();
                PreparedStatement statement =
                        connection.prepareStatement("select count(*), sum(amount) from orders where customer = ?")) {
            statement.setInt(1, ThreadLocalRandom.current().nextInt(CUSTOMERS));
            try (ResultSet totals = statement.executeQuery()) {
                if (!totals.next() || totals.getInt(1) != ORDERS_EACH) {
                    throw new IllegalStateException("The query did not find " + ORDERS_EACH + " orders");
                }
            }
        } catch (SQLException failure) {
            throw new IllegalStateException("The query failed", failure);
        }
    }

    @Override
    public void close() {
        connections.close();
        server.close();
    }
}
