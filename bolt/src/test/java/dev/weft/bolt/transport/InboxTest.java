package dev.weft.bolt.transport;

import static org.assertj.core.api.Assertions.assertThat;

import io.netty.buffer.Unpooled;
import io.netty.channel.embedded.EmbeddedChannel;

import org.junit.jupiter.api.Test;

import java.util.concurrent.atomic.AtomicLong;

class InboxTest {
    @Test
    void aClientThatPipelinesWithoutEndIsNoLongerRead() {
        var channel = new EmbeddedChannel();
        var memory = new RequestMemory(new AtomicLong(), Long.MAX_VALUE);
        var inbox = new Inbox(channel, 1 << 20, memory);
        channel.pipeline().addLast(new MessageDecoder(1000, memory), inbox);
        int sent = 0;
        for (; channel.config().isAutoRead() && sent < 100_000; sent++) {
            channel.writeInbound(Unpooled.wrappedBuffer(new byte[] {0, 2, (byte) 0xB0, 0x12, 0, 0}));
        }
        assertThat(sent).isLessThan(10_000);
        for (int i = 0; i < sent; i++) {
            assertThat(inbox.poll()).isNotNull();
        }
        assertThat(channel.config().isAutoRead()).isTrue();
    }
}
