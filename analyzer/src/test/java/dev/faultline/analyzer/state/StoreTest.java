package dev.faultline.analyzer.state;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class StoreTest {
    private final Store store = Store.saved();
    private final Table<String> names = store.table("names", String.class);

    @Test
    void onlyTheLastChangeOfARowIsWrittenAndATableThatIsOpenTakesItBack() {
        Store standby = Store.saved();
        Table<String> copy = standby.table("names", String.class);
        names.put("a", "first", 1);
        names.put("b", "first", 1);
        store.writeChanges(standby::restore);
        names.put("a", "second", 2);
        names.put("a", "third", 3);
        names.remove("b");
        List<String> written = new ArrayList<>();
        store.writeChanges((key, value) -> {
            written.add(key);
            standby.restore(key, value);
        });

        assertThat(written).containsExactlyInAnyOrder("names\0a", "names\0b");
        assertThat(copy.rows()).containsExactly(new Table.Row<>("a", "third", 3));
    }

    @Test
    void aNewerFormatIsRefused() {
        store.restore("later\0a", new byte[] {2});
        assertThatThrownBy(() -> store.table("later", String.class))
                .isInstanceOf(UnreadableStateException.class)
                .hasMessageContaining("format 2");
    }
}
