/* The memory of the BBC micro:bit, a Cortex-M0 that QEMU emulates. QEMU starts it with its RAM cleared. */
MEMORY {
    flash (rx) : ORIGIN = 0, LENGTH = 256K
    ram (w) : ORIGIN = 0x20000000, LENGTH = 16K
}
ENTRY(on_reset)
SECTIONS {
    .text : {
        /* The vector table. The low bit of an address selects Thumb code. */
        LONG(ORIGIN(ram) + LENGTH(ram))
        LONG(on_reset | 1)
        LONG(on_fault | 1)
        LONG(on_fault | 1)
        *(.text*)
    } > flash
    .rodata : { *(.rodata*) } > flash
    .bss : { *(.bss*) } > ram
}
