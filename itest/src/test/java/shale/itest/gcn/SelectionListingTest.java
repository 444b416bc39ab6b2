package shale.itest.gcn;

import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import shale.itest.Fixture;

/** Selection uses the hardware's combined instructions, and only where they keep the result. */
class SelectionListingTest {
    /** Each row defines %r from the divergent words %a, %b, %c and the uniform word %u. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            gfx900 | %p:32 = fmul %a, %b; %r:32 = fsub %c, %p                  | v_mad_f32         | v_mul_f32
            gfx900 | %p:32 = exact fmul %a, %b; %r:32 = fadd %p, %c            | v_mul_f32         | v_ma
            gfx900 | %r:32 = exact ffma %a, %b, %c                             | v_fma_f32         | v_mad
            gfx900 | %r:32 = ffma %a, 3.0, %c                                  | v_madmk_f32       | v_mov
            gfx900 | %n:32 = fabs %a; %r:32 = fmul %n, %b                      | v_mul_f32_e64     | v_and
            gfx900 | %s:32 = fadd %a, %b; %d:32 = fmul %s, 2.0; %r:32 = fsat %d | clamp mul:2      | v_mul
            gfx900 | %m:32 = fmax %a, -1.0; %r:32 = fmin %m, 1.0               | v_med3_f32        | v_max
            gfx900 | %s:32 = ishl %a, 3; %r:32 = iadd %s, %u                   | v_lshl_add_u32    | v_add
            gfx803 | %s:32 = ishl %a, 3; %r:32 = iadd %s, %b                   | v_add_u32         | v_lshl_add
            gfx900 | %s:32 = ushr %a, 8; %y:8 = u2u8 %s; %r:32 = i2f32 %y      | sext(             | v_lshr
            gfx900 | %r:32 = imul24 %a, %b                                     | v_mul_i32_i24     | v_mul_lo
            gfx900 | %s:32 = ushr %a, 8; %t:32 = ushr %b, 9; %r:32 = imul %s, %t | v_mul_lo_u32    | 24
            gfx900 | %t:1 = ult %u, 9; %r:32 = bcsel %t, %u, 77                | s_cselect_b32     | v_cndmask
            gfx900 | %t:1 = ult %u, 9; %r:32 = if %t {; yield %a; } else {; %n:32 = inot %b; yield %n; } | s_cbranch_scc | exec
            gfx900 | %w:32 = iadd %u, 8; %r:32 = load_buffer resource=%input address=%w access=unchanging align_mul=4 | s_add | offset:
            gfx900 | %w:32 = iadd %a, 40; %r:32 = load_buffer resource=%input address=%w align_mul=4 | offset:40 | v_add
            gfx900 | %x:16 = unpack_32_2x16_split_x %a; %y:16 = unpack_32_2x16_split_y %a; %p:16 = fmul %x, %y; \
                     %q:16 = fmul %y, %y; %r:32 = pack_32_2x16_split %p, %q    | v_pk_mul_f16      | v_mul_f16
            """)
    void selects(String target, String body, String wanted, String unwanted) {
        String text = Kernels.ir(
                """
                %v:32x3 = load_buffer resource=%input address=%lane align_mul=4
                %a:32 = swizzle %v [0]
                %b:32 = swizzle %v [1]
                %c:32 = swizzle %v [2]
                %u:32 = load_buffer resource=%input address=0 access=unchanging align_mul=4
                """ + body.replace(';', '\n') + "\nstore_buffer resource=%output address=%lane data=%r align_mul=4\n");
        String listing = Fixture.compiler()
                .compile(Fixture.request(target)
                        .source("a.ir", text)
                        .optimizing(false)
                        .build())
                .stages()
                .get(0)
                .listing();
        assertTrue(listing.contains(wanted), listing);
        assertFalse(listing.contains(unwanted), listing);
    }
}
