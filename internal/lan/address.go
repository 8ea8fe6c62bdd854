package lan

import (
	"bytes"
	"cmp"
	"net"
	"net/netip"
	"regexp"
	"slices"
)

// Kind is what an interface leads to. Of these, phones in the same room can reach only the first two.
type Kind int

// The kinds, the likeliest to be the classroom's first.
const (
	Wireless Kind = iota
	Wired
	VPN
	Virtual // the machine's own containers and virtual machines
)

// Address is one of this computer's IPv4 addresses.
type Address struct {
	IP        netip.Addr
	Interface string
	Kind      Kind
}

func (a Address) reachesPhones() bool { return a.Kind <= Wired }

// Interfaces have no type that every system reports, so their names and makers tell.
var (
	vpnName      = regexp.MustCompile(`(?i)^(u?tun|tap|wg|ppp|ipsec|zt|gpd|feth|ham\d)|vpn|tailscale|zerotier|wireguard|hamachi|nordlynx|cscotun|warp`)
	virtualName  = regexp.MustCompile(`(?i)^(docker|br-[0-9a-f]{12}|virbr|vmnet|vboxnet|vnic|lx[cd]br|incusbr|cni|podman|flannel|bridge1\d\d)|virtualbox|vmware|\((wsl|default switch)`)
	wirelessName = regexp.MustCompile(`(?i)^wl|wi-?fi`)
	// On Windows, VirtualBox's and Cisco AnyConnect's adapters are just "Ethernet 2".
	virtualBoxMaker, anyConnectMaker = []byte{0x0a, 0x00, 0x27}, []byte{0x00, 0x05, 0x9a}
)

func kindOf(i net.Interface) Kind {
	switch {
	case virtualName.MatchString(i.Name) || bytes.HasPrefix(i.HardwareAddr, virtualBoxMaker):
		return Virtual
	case vpnName.MatchString(i.Name) || i.Flags&net.FlagPointToPoint != 0 || len(i.HardwareAddr) == 0 || bytes.HasPrefix(i.HardwareAddr, anyConnectMaker):
		return VPN
	case wirelessName.MatchString(i.Name):
		return Wireless
	}
	return Wired
}

// Addresses lists the addresses of the interfaces that are connected, the likeliest to be the classroom's first.
func Addresses() (all []Address) {
	interfaces, _ := net.Interfaces() // without them, there is no network to offer
	for _, i := range interfaces {
		if i.Flags&net.FlagRunning == 0 || i.Flags&net.FlagLoopback != 0 {
			continue
		}
		addresses, _ := i.Addrs()
		for _, address := range addresses {
			if own, err := netip.ParsePrefix(address.String()); err == nil && own.Addr().Is4() && own.Addr().IsGlobalUnicast() {
				all = append(all, Address{own.Addr(), i.Name, kindOf(i)})
			}
		}
	}
	slices.SortStableFunc(all, func(a, b Address) int { return cmp.Compare(a.Kind, b.Kind) })
	return all
}
