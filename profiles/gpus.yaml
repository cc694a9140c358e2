# GPU processors and generic targets. `llvm` follows the tables of LLVM's AMDGPU user guide. For gfx950,
# gfx1153 and gfx9-4-generic the first version is 20 by inference, since that guide was not read.
# A set holds only what ROCm's libraries are built for; the other processors go by name.
gpus:
  gfx803: {llvm: 13.., products: MI6 MI8 RX460 RX470 RX480}
  gfx805: {llvm: 13..}
  gfx810: {llvm: 13.., features: xnack}
  gfx900: {llvm: 13.., sets: vega, features: xnack, products: MI25 Vega56 Vega64}
  gfx902: {llvm: 13.., features: xnack}
  gfx904: {llvm: 13.., features: xnack}
  gfx906: {llvm: 13.., sets: vega, features: sramecc xnack, products: MI50 MI60 RadeonVII}
  gfx908: {llvm: 13.., sets: cdna1, features: sramecc xnack, products: MI100}
  gfx909: {llvm: 13.., features: xnack}
  gfx90a: {llvm: 13.., sets: cdna2, features: sramecc xnack, products: MI210 MI250 MI250X}
  gfx90c: {llvm: 13.., features: xnack}
  gfx940: {llvm: 15..19, features: sramecc xnack}
  gfx941: {llvm: 17..19, features: sramecc xnack}
  gfx942: {llvm: 17.., sets: cdna3, features: sramecc xnack, products: MI300A MI300X}
  gfx950: {llvm: 20.., sets: cdna4, features: sramecc xnack, products: MI350X MI355X}
  gfx1010: {llvm: 13.., sets: rdna1, features: xnack, products: RX5700 RX5700XT}
  gfx1011: {llvm: 13.., sets: rdna1, features: xnack, products: V520}
  gfx1012: {llvm: 13.., sets: rdna1, features: xnack, products: RX5500 RX5500XT}
  gfx1013: {llvm: 13.., features: xnack}
  gfx1030: {llvm: 13.., sets: rdna2, products: RX6800 RX6800XT RX6900XT W6800 V620}
  gfx1031: {llvm: 13.., sets: rdna2, products: RX6700XT}
  gfx1032: {llvm: 13.., sets: rdna2, products: RX6600}
  gfx1033: {llvm: 13.., sets: rdna2}
  gfx1034: {llvm: 13.., sets: rdna2, products: RX6500XT}
  gfx1035: {llvm: 13.., sets: rdna2, products: Radeon680M}
  gfx1036: {llvm: 15.., sets: rdna2}
  gfx1100: {llvm: 15.., sets: rdna3, products: RX7900XTX RX7900XT RX7900GRE W7800 W7900}
  gfx1101: {llvm: 15.., sets: rdna3, products: RX7700 RX7700XT RX7800XT}
  gfx1102: {llvm: 15.., sets: rdna3, products: RX7600 RX7600XT}
  gfx1103: {llvm: 15.., sets: rdna3, products: Radeon780M}
  gfx1150: {llvm: 17.., sets: rdna3.5, products: Radeon890M}
  gfx1151: {llvm: 17.., sets: rdna3.5, products: Radeon8060S}
  gfx1152: {llvm: 19.., sets: rdna3.5, products: Radeon860M}
  gfx1153: {llvm: 20.., sets: rdna3.5, products: Radeon820M}
  gfx1154: {llvm: 23..}
  gfx1170: {llvm: 23..}
  gfx1171: {llvm: 23..}
  gfx1172: {llvm: 23..}
  gfx1200: {llvm: 18.., sets: rdna4, products: RX9060 RX9060XT}
  gfx1201: {llvm: 18.., sets: rdna4, products: RX9070 RX9070XT RX9070GRE}
  gfx1250: {llvm: 21.., products: MI450 MI450X MI455X}
  gfx1250-strict: {llvm: 24..}
  gfx1251: {llvm: 22..}
  gfx1310: {llvm: 23..}
  gfx9-generic: {llvm: 19.., sets: generic, features: xnack, covers: gfx900 gfx902 gfx904 gfx906 gfx909 gfx90c}
  gfx9-4-generic: {llvm: 20.., sets: generic, features: sramecc xnack, covers: gfx942 gfx950}
  gfx10-1-generic: {llvm: 19.., sets: generic, features: xnack, covers: gfx1010 gfx1011 gfx1012 gfx1013}
  gfx10-3-generic: {llvm: 19.., sets: generic, covers: gfx1030 gfx1031 gfx1032 gfx1033 gfx1034 gfx1035 gfx1036}
  gfx11-generic: {llvm: 19.., sets: generic, covers: gfx1100 gfx1101 gfx1102 gfx1103 gfx1150 gfx1151 gfx1152 gfx1153 gfx1154}
  gfx11-7-generic: {llvm: 23.., sets: generic, covers: gfx1170 gfx1171 gfx1172}
  gfx12-generic: {llvm: 19.., sets: generic, covers: gfx1200 gfx1201}
  gfx12-5-generic: {llvm: 23.., sets: generic, covers: gfx1250 gfx1251}
  gfx13-generic: {llvm: 23.., sets: generic, covers: gfx1310}

target_sets:
  cdna: cdna1 cdna2 cdna3 cdna4
  rdna: rdna1 rdna2 rdna3 rdna3.5 rdna4
